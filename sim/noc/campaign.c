#include "sim/noc/campaign.h"

static const char *const split_names[FL_SPLITS] = {"training", "validation", "test"};

/* A set time, or the start of a random sample, plus an offset within the sampling period. */
static FlTime
draw_onset(const FlNocConfig *config, FlStretch window, const FlTime *time, FlRandom *random)
{
    const FlTime period = config->schema->period;
    const size_t n_samples = (size_t)((window.until - window.after) / period);
    const FlTime start = time ? *time : period * (FlTime)fl_random_below(random, n_samples);
    const FlTime offset = (FlTime)fl_random_below(random, (size_t)period);
    return window.after + start + (config->faults_aligned ? 0 : offset);
}

/* Training always covers every link at random times, or a detector could learn where and when the
 * test's faults are. */
static void
deal_faults(const FlNocConfig *config, FlSplit split, size_t seed_index, uint64_t split_seed,
            FlNocPlan *plan)
{
    const bool training = split == FL_SPLIT_TRAINING;
    const bool timed = !training && config->fault_times->len > 0;
    const size_t n_links = training ? config->schema->n_sites : config->fault_links->len;
    const size_t repeats = training ? config->training_faults : MAX(1, config->fault_times->len);
    const size_t n_faults = n_links * repeats;
    g_autofree size_t *deck = g_new(size_t, n_faults);
    FlRandom dealer = {fl_seed_derive(split_seed, "deal", 0)};
    fl_random_permutation(&dealer, deck, n_faults);

    for (size_t card = seed_index; card < n_faults; card += config->seeds) {
        const size_t link = deck[card] / repeats;
        const FlTime *time =
            timed ? &g_array_index(config->fault_times, FlTime, deck[card] % repeats) : NULL;
        FlRandom random = {fl_seed_derive(split_seed, "onset", deck[card])};
        const FlTicket fault = {draw_onset(config, plan->window, time, &random),
                                training ? link : g_array_index(config->fault_links, size_t, link)};
        g_array_append_val(plan->faults, fault);
    }
}

FlNocPlan
fl_noc_plan(const FlNocConfig *config, FlGroup group, size_t seed_index)
{
    const FlNocLoad *load = &config->loads[group.stratum];
    const uint64_t split_seed = fl_seed_derive(config->context.seed, load->name, group.split);
    FlNocPlan plan = {
        .load = load,
        .name = g_strdup_printf("%s/%s-%zu", load->name, split_names[group.split], seed_index + 1),
        .seed = fl_seed_derive(split_seed, "traffic", seed_index),
        .window = fl_noc_config_window(config, group.split, seed_index),
        .faults = g_array_new(FALSE, FALSE, sizeof(FlTicket))};
    if (config->fault_kind != FL_FAULT_NONE &&
        plan.window.until - plan.window.after >= config->schema->period)
        deal_faults(config, group.split, seed_index, split_seed, &plan);
    return plan;
}

void
fl_noc_plan_clear(FlNocPlan *plan)
{
    g_free(plan->name);
    g_array_unref(plan->faults);
}
