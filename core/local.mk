libfaultlab_a_SOURCES += \
	core/cost.h \
	core/error.c core/error.h \
	core/metric.h \
	core/module.h \
	core/parallel.c core/parallel.h \
	core/random.c core/random.h \
	core/schema.c core/schema.h \
	core/series.c core/series.h

tests_run_tests_SOURCES += tests/core/parallel.c tests/core/random.c
