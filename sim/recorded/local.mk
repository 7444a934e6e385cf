libfaultlab_a_SOURCES += \
	sim/recorded/archive.c sim/recorded/archive.h \
	sim/recorded/calendar.c sim/recorded/calendar.h \
	sim/recorded/cleaning.c sim/recorded/cleaning.h \
	sim/recorded/counter.c sim/recorded/counter.h \
	sim/recorded/decoding.c sim/recorded/decoding.h \
	sim/recorded/files.c sim/recorded/files.h \
	sim/recorded/intake.c sim/recorded/intake.h \
	sim/recorded/log.c sim/recorded/log.h \
	sim/recorded/models.c sim/recorded/models.h \
	sim/recorded/packing.c sim/recorded/packing.h \
	sim/recorded/tally.c sim/recorded/tally.h \
	sim/recorded/world.c sim/recorded/world.h \
	sim/recorded/readers.h sim/recorded/reading.h

tests_run_tests_SOURCES += \
	tests/sim/recorded_archive.c \
	tests/sim/recorded_fixture.c tests/sim/recorded_fixture.h \
	tests/sim/recorded_values.c \
	tests/sim/recorded_world.c
