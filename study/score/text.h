/* Puts names from users' files into listings, JSON and Prometheus feeds, where they stay text. */
#ifndef FL_STUDY_SCORE_TEXT_H
#define FL_STUDY_SCORE_TEXT_H

#include <json-glib/json-glib.h>

/* How every Prometheus feed begins. */
#define FL_PROMETHEUS_START "# HELP faultlab_"

/* Pads to `width` characters, and shows what could steer a terminal as a question mark. */
void
fl_append_plain(GString *text, const char *foreign, int width);

void
fl_json_set_text(JsonObject *object, const char *key, const char *text);

/* Null unless it is finite. */
void
fl_json_set_number(JsonObject *object, const char *key, double value);

char *
fl_json_format(JsonObject *object);

/* A gauge is declared once. Each of its samples is opened, given further labels, and closed. */
void
fl_gauge_declare(GString *feed, const char *metric, const char *help);

void
fl_gauge_open(GString *feed, const char *metric, const char *detector);

void
fl_gauge_label(GString *feed, const char *name, const char *value);

void
fl_gauge_close(GString *feed, double value);

#endif
