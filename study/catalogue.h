/* What there is to choose from: worlds, detectors, their parts, and shipped scenarios. */
#ifndef FL_STUDY_CATALOGUE_H
#define FL_STUDY_CATALOGUE_H

#include "study/scenario.h"

typedef struct {
    const char *title; /* "Worlds" */
    const FlModule *const *modules;
} FlShelf;

/* Ends with {0}. */
extern const FlShelf fl_catalogue[];

extern const FlScenarioRules fl_scenario_rules;

/* The names of the shipped scenarios, sorted. */
GStrv
fl_catalogue_scenarios(void);

/* The file that `name` means: itself if it exists, or else the shipped scenario of that name. */
char *
fl_catalogue_find_scenario(const char *name, GError **error);

#endif
