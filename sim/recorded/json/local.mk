libfaultlab_a_SOURCES += \
	sim/recorded/json/channels.c sim/recorded/json/channels.h \
	sim/recorded/json/documents.c sim/recorded/json/documents.h \
	sim/recorded/json/lookup.c sim/recorded/json/lookup.h \
	sim/recorded/json/reports.c

libfaultlab_a_SOURCES += study/inputs.c study/inputs.h
libfaultlab_a_SOURCES += study/inspect.c study/inspect.h
tests_run_tests_SOURCES += tests/cli/fleet_export.c tests/cli/inspect.c tests/sim/recorded/smartctl.c
