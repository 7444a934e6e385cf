/* A watchlist for a person. */
#ifndef FL_STUDY_SCORE_LISTING_H
#define FL_STUDY_SCORE_LISTING_H

#include "study/score/watchlist.h"

/* The `top` riskiest drives in service, then how many drives are in each state. */
char *
fl_listing_format(const FlWatchlist *list, size_t top);

#endif
