/* Which pictures there are, and what each shows. */
#ifndef FL_PLOTS_PICTURES_H
#define FL_PLOTS_PICTURES_H

#include "plots/chart.h"

typedef struct {
    const char *name; /* of its files */
    /* Fills a new chart, which may then borrow from `findings`. A chart that is left without
     * entries is not drawn. */
    void (*compose)(FlChart *chart, const FlFindings *findings, const FlPointFindings *point);
    /* In its place, for a picture of all horizons. */
    void (*compose_setting)(FlChart *chart, const FlSettingFindings *setting);
} FlPicture;

/* Those that suit `findings`. Ends with {0}. */
const FlPicture *
fl_pictures(const FlFindings *findings);

#endif
