/* The items that evaluation ranks. */
#ifndef FL_EVAL_SCORED_H
#define FL_EVAL_SCORED_H

#include <stdint.h>

/* In a list of new numbers for groups, a group that is not wanted. */
#define FL_LEFT_OUT UINT32_MAX

/* A row, a stretch or a drive, with its highest score at any site. */
typedef struct {
    double score;
    uint32_t group;
    uint32_t lot; /* of a healthy row; random, and thinning keeps the lowest */
} FlScored;

/* One that stands for `weight` of its kind. */
typedef struct {
    double score;
    uint32_t group;
    float weight;
} FlWeighted;

#endif
