/* What a world's rows mean: the sites at which a fault can be, and the channels measured. */
#ifndef FL_CORE_SCHEMA_H
#define FL_CORE_SCHEMA_H

#include <glib.h>
#include <stdint.h>

/* A time or a duration, in the unit that the schema names. */
typedef int64_t FlTime;

#define FL_NO_SITE SIZE_MAX

typedef struct {
    char *name;   /* "27>28" for the link from router 27 to router 28 */
    size_t owner; /* its cell of the grid, x + width * y: a link's source router */
    size_t slot;  /* its place within the owner: the output port */
} FlSite;

typedef struct {
    char *name;           /* unique: "packets_27_28" */
    const char *quantity; /* interned, shared by the same counter at every site: "packets" */
    size_t site;          /* where it is measured, or FL_NO_SITE if that is no single site */
} FlChannel;

typedef struct {
    const char *time_unit; /* interned: "cycles" */
    FlTime period;         /* from one row to the next */
    size_t width, height;  /* the grid of owners */
    size_t n_slots;        /* the most sites that one owner can have */
    size_t n_sites, n_channels;
    FlSite *sites;
    FlChannel *channels;
} FlSchema;

/* A schema without sites or channels. */
FlSchema *
fl_schema_new(const char *time_unit, FlTime period, size_t width, size_t height, size_t n_slots);

/* A schema with the grid and sites of `schema` and no channels, as a stage's output starts. */
FlSchema *
fl_schema_new_like(const FlSchema *schema);

void
fl_schema_free(FlSchema *schema);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlSchema, fl_schema_free)

void
fl_schema_add_site(FlSchema *schema, const char *name, size_t owner, size_t slot);

void
fl_schema_add_channel(FlSchema *schema, const char *name, const char *quantity, size_t site);

#endif
