#include "sim/memory/meminfo.h"

#define OF(quantity) (1U << FL_MEMINFO_##quantity)

/* Those with a name alone read 0, as on a server without swap or huge pages. */
static const struct {
    const char *name;
    unsigned added, subtracted; /* sets of quantities */
    double of_total, constant;
} series[] = {
    {"Active_anon_bytes", OF(ACTIVE_ANON)},
    {"Active_bytes", OF(ACTIVE_ANON) | OF(ACTIVE_FILE)},
    {"Active_file_bytes", OF(ACTIVE_FILE)},
    {"AnonHugePages_bytes"},
    {"AnonPages_bytes", OF(ANON)},
    {"Bounce_bytes"},
    {"Buffers_bytes", OF(BUFFERS)},
    {"Cached_bytes", OF(FILE) | OF(SHMEM), OF(BUFFERS)},
    {"CmaFree_bytes"},
    {"CmaTotal_bytes"},
    {"CommitLimit_bytes", .of_total = 0.5},
    {"Committed_AS_bytes", OF(COMMITTED)},
    {"DirectMap2M_bytes", .of_total = 63.0 / 64},
    {"DirectMap4k_bytes", .of_total = 1.0 / 64},
    {"Dirty_bytes", OF(DIRTY)},
    {"HardwareCorrupted_bytes"},
    {"HugePages_Free"},
    {"HugePages_Rsvd"},
    {"HugePages_Surp"},
    {"HugePages_Total"},
    {"Hugepagesize_bytes", .constant = 0x1p21},
    {"Inactive_anon_bytes", OF(ANON) | OF(SHMEM), OF(ACTIVE_ANON)},
    {"Inactive_bytes", OF(ANON) | OF(SHMEM) | OF(FILE), OF(ACTIVE_ANON) | OF(ACTIVE_FILE)},
    {"Inactive_file_bytes", OF(FILE), OF(ACTIVE_FILE)},
    {"KernelStack_bytes", OF(KERNEL_STACK)},
    {"Mapped_bytes", OF(MAPPED)},
    {"MemAvailable_bytes", OF(AVAILABLE)},
    {"MemFree_bytes", OF(FREE)},
    {"MemTotal_bytes", .of_total = 1},
    {"Mlocked_bytes"},
    {"NFS_Unstable_bytes"},
    {"PageTables_bytes", OF(PAGE_TABLES)},
    {"SReclaimable_bytes", OF(RECLAIMABLE_SLAB)},
    {"SUnreclaim_bytes", OF(UNRECLAIMABLE_SLAB)},
    {"ShmemHugePages_bytes"},
    {"ShmemPmdMapped_bytes"},
    {"Shmem_bytes", OF(SHMEM)},
    {"Slab_bytes", OF(RECLAIMABLE_SLAB) | OF(UNRECLAIMABLE_SLAB)},
    {"SwapCached_bytes"},
    {"SwapFree_bytes"},
    {"SwapTotal_bytes"},
    {"Unevictable_bytes"},
    {"VmallocChunk_bytes"},
    {"VmallocTotal_bytes", .constant = 0x1p45 - 1024},
    {"VmallocUsed_bytes"},
    {"WritebackTmp_bytes"},
    {"Writeback_bytes", OF(WRITEBACK)},
};
G_STATIC_ASSERT(1 + G_N_ELEMENTS(series) == FL_MEMINFO_CHANNELS);

FlSchema *
fl_meminfo_schema(FlTime period)
{
    FlSchema *schema = fl_host_schema(period);
    for (size_t i = 0; i < G_N_ELEMENTS(series); i++) {
        g_autofree char *name = g_strconcat("node_memory_", series[i].name, NULL);
        fl_schema_add_channel(schema, name, name, 0);
    }
    return schema;
}

static double
sum_of(const FlMeminfo *reading, unsigned quantities)
{
    double sum = 0;
    for (; quantities; quantities &= quantities - 1)
        sum += reading->bytes[__builtin_ctz(quantities)];
    return sum;
}

void
fl_meminfo_write_row(const FlMeminfo *reading, double total_bytes, double *row)
{
    row[FL_HOST_TARGET] = fl_meminfo_used_percent(reading, total_bytes);
    for (size_t i = 0; i < G_N_ELEMENTS(series); i++)
        row[1 + i] = sum_of(reading, series[i].added) - sum_of(reading, series[i].subtracted) +
                     series[i].of_total * total_bytes + series[i].constant;
}
