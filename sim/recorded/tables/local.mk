libfaultlab_a_SOURCES += \
	sim/recorded/tables/attribute_log.c sim/recorded/tables/attribute_log.h \
	sim/recorded/tables/layout.c sim/recorded/tables/layout.h \
	sim/recorded/tables/reader.c \
	sim/recorded/tables/rows.c sim/recorded/tables/rows.h

tests_run_tests_SOURCES += tests/sim/drive_tables.c
EXTRA_DIST += bench/read_speed.py
