#include "sim/memory/usage.h"

/* Shares of the whole memory. */
#define WORK_LIMIT 0.86     /* healthy work is held to this, as by a control group */
#define PROCESS_LIMIT 0.995 /* with the kernel's part: no page is left to hand out */
#define KEPT_FREE 0.015     /* caches are reclaimed to keep this free */
#define LEAST_CACHE 0.001
#define LOW_WATERMARK (1.0 / 512)
#define RESERVE (1.0 / 256)

#define PAGE_TABLES_PER_ANON 0.004

static double
whole_pages(const FlMemoryUsage *usage, double share)
{
    return (double)((int64_t)(share * usage->total_pages) * FL_MEMORY_PAGE_BYTES);
}

/* Fills in what cannot be reclaimed, and returns its share. */
static double
account_for_processes(const FlMemoryUsage *usage, double *restrict bytes)
{
    const double requests = usage->per_load * usage->load;
    const double busy = requests + usage->job + usage->garbage;
    const double work = MIN(usage->service + usage->heap + busy, WORK_LIMIT);
    const double slab = 0.006 + 0.02 * MIN(requests, 0.5);
    const double stacks = 0.0003 + 0.002 * MIN(busy, 0.5);
    const double others = usage->shared + slab + stacks;
    const double anon =
        MIN(work + usage->leak, (PROCESS_LIMIT - others) * (1 / (1 + PAGE_TABLES_PER_ANON)));
    bytes[FL_MEMINFO_ANON] = whole_pages(usage, anon);
    /* Leaked pages look like any others: no series gives a leak away. */
    bytes[FL_MEMINFO_ACTIVE_ANON] = whole_pages(usage, 0.8 * anon + 0.2 * MIN(busy, anon));
    bytes[FL_MEMINFO_COMMITTED] = whole_pages(usage, 1.25 * anon + 0.5 * busy + usage->shared);
    bytes[FL_MEMINFO_SHMEM] = whole_pages(usage, usage->shared);
    bytes[FL_MEMINFO_UNRECLAIMABLE_SLAB] = whole_pages(usage, slab);
    bytes[FL_MEMINFO_KERNEL_STACK] = whole_pages(usage, stacks);
    bytes[FL_MEMINFO_PAGE_TABLES] = whole_pages(usage, PAGE_TABLES_PER_ANON * anon);
    return anon * (1 + PAGE_TABLES_PER_ANON) + others;
}

static void
account_for_caches(const FlMemoryUsage *usage, double activity, double *restrict bytes)
{
    const double file = 0.94 * usage->cache;
    const double dirty = MIN(0.0005 * activity, 0.1 * file);
    bytes[FL_MEMINFO_FILE] = whole_pages(usage, file);
    bytes[FL_MEMINFO_RECLAIMABLE_SLAB] = whole_pages(usage, usage->cache - file);
    bytes[FL_MEMINFO_ACTIVE_FILE] = whole_pages(usage, usage->active_share * file);
    bytes[FL_MEMINFO_BUFFERS] = whole_pages(usage, MIN(0.1 * file, 0.005 + 0.02 * file));
    bytes[FL_MEMINFO_MAPPED] = whole_pages(usage, MIN(0.5 * file, 0.01 + 0.004 * usage->load));
    bytes[FL_MEMINFO_DIRTY] = whole_pages(usage, dirty);
    bytes[FL_MEMINFO_WRITEBACK] = whole_pages(usage, MAX(0.2 * dirty - 0.0001, 0));
}

/* What is free, and what is available as Linux's si_mem_available estimates it. */
static void
account_for_the_rest(double total, double *bytes)
{
    const double file = bytes[FL_MEMINFO_FILE], slab = bytes[FL_MEMINFO_RECLAIMABLE_SLAB];
    const double kernel = bytes[FL_MEMINFO_UNRECLAIMABLE_SLAB] + bytes[FL_MEMINFO_KERNEL_STACK] +
                          bytes[FL_MEMINFO_PAGE_TABLES];
    const double spare = total - (bytes[FL_MEMINFO_ANON] + bytes[FL_MEMINFO_SHMEM]) - kernel;
    const double low = LOW_WATERMARK * total;
    bytes[FL_MEMINFO_FREE] = spare - file - slab;
    bytes[FL_MEMINFO_AVAILABLE] = spare - RESERVE * total - MIN(file / 2, low) - MIN(slab / 2, low);
}

void
fl_memory_usage_step(FlMemoryUsage *usage, FlMeminfo *reading)
{
    const double chance = fl_random_uniform(&usage->random);
    usage->load += usage->load_rate;
    usage->leak += usage->leak_rate;
    usage->heap += usage->heap_speed * (usage->heap_limit - usage->heap);
    /* A job takes its memory within minutes, and gives it back at once. */
    usage->job = MIN(usage->job + 0.05 * (usage->job_goal - usage->job), usage->job_goal);
    /* Garbage piles up with the requests until it is collected. */
    usage->garbage += 0.001 * chance * usage->load;
    if (usage->garbage > 0.01)
        usage->garbage = 0;
    const double held = account_for_processes(usage, reading->bytes);

    const double activity = 2 * chance * (usage->load + 50 * usage->job);
    const double room = MAX(1 - held - KEPT_FREE, LEAST_CACHE);
    usage->cache = MIN(usage->cache + usage->cache_rate * activity, room);
    /* Requests read the same files again, whereas jobs stream through new ones. */
    const double active_goal = usage->job > 0 ? 0.2 : 0.4 + 0.2 * MIN(usage->load, 2);
    usage->active_share += 0.002 * (active_goal - usage->active_share);
    account_for_caches(usage, activity, reading->bytes);
    account_for_the_rest(usage->total_pages * FL_MEMORY_PAGE_BYTES, reading->bytes);
}
