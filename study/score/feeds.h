/* A watchlist for other programs. The formats are in docs/scoring.md. */
#ifndef FL_STUDY_SCORE_FEEDS_H
#define FL_STUDY_SCORE_FEEDS_H

#include "study/score/watchlist.h"

char *
fl_feed_json(const FlWatchlist *list);

char *
fl_feed_prometheus(const FlWatchlist *list);

#endif
