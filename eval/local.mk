libfaultlab_a_SOURCES += \
	core/duration.c core/duration.h \
	eval/alarms.c eval/alarms.h \
	eval/bootstrap.c eval/bootstrap.h \
	eval/choices.c eval/choices.h \
	eval/alignment.c eval/alignment.h \
	eval/classes.c eval/classes.h \
	eval/curve.c eval/curve.h \
	eval/episode.c \
	eval/error_metrics.c \
	eval/errors.c eval/errors.h eval/errors_private.h \
	eval/fault_figures.c eval/fault_figures.h \
	eval/figure.c eval/figure.h \
	eval/hardware.c eval/hardware.h \
	eval/interval.c eval/interval.h \
	eval/metrics.c eval/metrics.h \
	eval/protocol.c eval/protocol.h \
	eval/ranking.c eval/ranking.h \
	eval/ratios.c eval/ratios.h \
	eval/results.c eval/results.h \
	eval/scored.h \
	eval/statistics.c eval/statistics.h \
	eval/stretches.c eval/stretches.h \
	eval/tally.c eval/tally.h eval/tally_private.h \
	eval/threshold.c eval/threshold.h \
	eval/verdict.h

tests_run_tests_SOURCES += \
	tests/eval/errors.c \
	tests/eval/fixture.c tests/eval/fixture.h \
	tests/eval/fleet.c \
	tests/eval/fleet_fixture.c tests/eval/fleet_fixture.h \
	tests/eval/fleet_ranking.c \
	tests/eval/horizon.c \
	tests/eval/hosts.c \
	tests/eval/intervals.c \
	tests/eval/metrics.c \
	tests/eval/results.c \
	tests/eval/threshold.c
tests_run_tests_SOURCES += tests/eval/ratios.c
