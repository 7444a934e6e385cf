libfaultlab_a_SOURCES += \
	core/duration.c core/duration.h \
	eval/alarms.c eval/alarms.h \
	eval/bootstrap.c eval/bootstrap.h \
	eval/curve.c eval/curve.h \
	eval/hardware.c eval/hardware.h \
	eval/interval.c eval/interval.h \
	eval/metrics.c eval/metrics.h \
	eval/protocol.c eval/protocol.h \
	eval/ranking.c eval/ranking.h \
	eval/ratios.c eval/ratios.h \
	eval/results.c eval/results.h \
	eval/statistics.c eval/statistics.h \
	eval/tally.c eval/tally.h eval/tally_private.h \
	eval/threshold.c eval/threshold.h \
	eval/verdict.h

tests_run_tests_SOURCES += \
	tests/eval/fixture.c tests/eval/fixture.h \
	tests/eval/intervals.c \
	tests/eval/metrics.c \
	tests/eval/results.c \
	tests/eval/threshold.c
tests_run_tests_SOURCES += tests/eval/ratios.c
