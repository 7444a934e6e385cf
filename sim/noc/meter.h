/* Measures a healthy run: latency, throughput and saturation, and on request every packet. */
#ifndef FL_SIM_NOC_METER_H
#define FL_SIM_NOC_METER_H

#include "sim/noc/campaign.h"

typedef struct FlMeter FlMeter;

FlMeter *
fl_meter_new(const FlNocConfig *config, const FlNocPlan *plan, bool logs_packets);

void
fl_meter_free(FlMeter *meter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlMeter, fl_meter_free)

/* Must watch the mesh from cycle 0. */
const FlMeshObserver *
fl_meter_observer(const FlMeter *meter);

/* Takes a reading. The first is due at the start of the window; each returns when the next is,
 * and the last, at the end of the window, returns FL_NEVER. */
FlTime
fl_meter_read(FlMeter *meter, FlMesh *mesh);

/* After the last reading: runs on until the window's packets have arrived, and appends FlRatio. */
void
fl_meter_finish(FlMeter *meter, FlMesh *mesh, GArray *statistics);

/* After that: drains the network and lists every packet since cycle 0, in order of creation. */
void
fl_meter_write_packets(FlMeter *meter, FlMesh *mesh, FlCsvWriter *writer);

#endif
