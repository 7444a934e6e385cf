libfaultlab_a_SOURCES += \
	core/random_gsl.c core/random_gsl.h \
	sim/ssd/attributes.c sim/ssd/attributes.h \
	sim/ssd/drive.c sim/ssd/drive.h \
	sim/ssd/fate.c sim/ssd/fate.h \
	sim/ssd/fleet.c sim/ssd/fleet.h \
	sim/ssd/life.c sim/ssd/life.h \
	sim/ssd/logbook.c sim/ssd/logbook.h \
	sim/ssd/model.c sim/ssd/model.h \
	sim/ssd/world.c sim/ssd/world.h

tests_run_tests_SOURCES += \
	tests/sim/ssd.c \
	tests/sim/ssd_calibration.c \
	tests/sim/ssd_fixture.c tests/sim/ssd_fixture.h
