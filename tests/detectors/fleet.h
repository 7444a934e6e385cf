/* A small stand-in for a fleet. Drives have habits, join late, miss days and leave; attribute 5 of
 * a failing one climbs from a known onset, and attribute 188 is never reported. */
#ifndef FL_TESTS_DETECTORS_FLEET_H
#define FL_TESTS_DETECTORS_FLEET_H

#include "detectors/detector.h"

enum {
    FLEET_DAYS = 80,
    FLEET_HORIZON = 5,
    FLEET_FAILING_EVERY = 5, /* drives 0, 5, 10, ... fail */
};

typedef struct {
    size_t n_drives;
    bool misdealt; /* whether each ticket goes to the next drive, which has no symptom */
    bool silent;   /* whether every second failure has no symptom */
    int *n_visits; /* counted if not NULL */
} Fleet;

typedef struct {
    FlExample example;
    FlTicket ticket;
    FlTime onset;
    double values[];
} Drive;

FlSchema *
fleet_schema(void);

/* Any index gives a drive, also one beyond the training fleet. Free it with g_free. */
Drive *
fleet_drive(const Fleet *fleet, size_t index);

gboolean
fleet_fit(FlDetector *detector, const Fleet *fleet, size_t jobs, FlJournal *journal,
          GError **error);

#endif
