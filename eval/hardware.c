#include "eval/hardware.h"

/* The defaults are those of a published neuron in 65 nm CMOS at 1 V. */
const FlOption fl_hardware_options[] = {
    {"cycles_per_layer", FL_OPTION_INT, "3", "time that a row takes through each layer",
     .unit = "cycles", .min = 0, .max = 1e6},
    {"mac_width", FL_OPTION_INT, "0",
     "multiply-adds that one region's detector does in a cycle; 0 for no limit", .min = 0,
     .max = 1e9},
    {"gates_per_neuron", FL_OPTION_REAL, "10000", "area of one neuron", .unit = "gates", .min = 0,
     .max = 1e9},
    {"neuron_power", FL_OPTION_REAL, "0.00275", "power of one neuron while it works", .unit = "mW",
     .min = 0, .max = 1e6},
    {"clock", FL_OPTION_REAL, "500", "clock rate at which that power holds", .unit = "MHz",
     .min = 0.001, .max = 1e6},
    {"neuron_mac_width", FL_OPTION_INT, "5",
     "multiply-adds that a neuron does in a cycle, for its energy", .min = 1, .max = 1e6},
    {"neuron_cycles", FL_OPTION_INT, "3",
     "time that a neuron works besides its multiply-adds, for its energy", .unit = "cycles",
     .min = 0, .max = 1e6},
    {0},
};

FlHardware
fl_hardware_read(const FlOptions *options)
{
    return (FlHardware){
        .cycles_per_layer = fl_options_int(options, "cycles_per_layer"),
        .mac_width = (size_t)fl_options_int(options, "mac_width"),
        .gates_per_neuron = fl_options_real(options, "gates_per_neuron"),
        .neuron_power_mw = fl_options_real(options, "neuron_power"),
        .clock_mhz = fl_options_real(options, "clock"),
        .neuron_mac_width = (double)fl_options_int(options, "neuron_mac_width"),
        .neuron_extra_cycles = (double)fl_options_int(options, "neuron_cycles"),
    };
}

FlTime
fl_hardware_compute_cycles(const FlHardware *hardware, const FlCost *cost)
{
    const size_t lanes = hardware->mac_width * MAX(cost->units, 1);
    const size_t mac_cycles = lanes ? (cost->multiply_adds + lanes - 1) / lanes : 0;
    return (FlTime)cost->layers * hardware->cycles_per_layer + (FlTime)mac_cycles;
}

double
fl_hardware_gates(const FlHardware *hardware, const FlCost *cost)
{
    return (double)cost->neurons * hardware->gates_per_neuron;
}

double
fl_hardware_energy_pj(const FlHardware *hardware, const FlCost *cost)
{
    const double neuron_cycles = (double)cost->multiply_adds / hardware->neuron_mac_width +
                                 (double)cost->neurons * hardware->neuron_extra_cycles;
    const double nanojoules_per_cycle = hardware->neuron_power_mw / hardware->clock_mhz;
    return neuron_cycles * nanojoules_per_cycle * 1000;
}
