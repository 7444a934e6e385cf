/* Prices a detector as a circuit: its time, its area and its energy. */
#ifndef FL_EVAL_HARDWARE_H
#define FL_EVAL_HARDWARE_H

#include "core/cost.h"
#include "core/options.h"
#include "core/schema.h"

typedef struct {
    FlTime cycles_per_layer;
    size_t mac_width; /* multiply-adds that one unit does in a cycle; 0 for as many as it needs */
    double gates_per_neuron;
    double neuron_power_mw, clock_mhz;
    double neuron_mac_width, neuron_extra_cycles;
} FlHardware;

extern const FlOption fl_hardware_options[];

FlHardware
fl_hardware_read(const FlOptions *options);

/* From a row's arrival to its scores. */
FlTime
fl_hardware_compute_cycles(const FlHardware *hardware, const FlCost *cost);

double
fl_hardware_gates(const FlHardware *hardware, const FlCost *cost);

/* To score one row, in all units. */
double
fl_hardware_energy_pj(const FlHardware *hardware, const FlCost *cost);

#endif
