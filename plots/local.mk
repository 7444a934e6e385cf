libfaultlab_a_SOURCES += \
	plots/axes.c plots/axes.h \
	plots/bars.c plots/bars.h \
	plots/chart.c plots/chart.h \
	plots/comparison.c plots/comparison.h \
	plots/features.c plots/features.h \
	plots/findings.c plots/findings.h plots/findings_reader.h \
	plots/findings_forecasts.c plots/findings_horizon.c plots/findings_training.c \
	plots/forecasts.c plots/forecasts.h \
	plots/gnuplot.c plots/gnuplot.h \
	plots/pictures.c plots/pictures.h \
	plots/plots.c plots/plots.h \
	plots/script.c plots/script.h

tests_run_tests_SOURCES += tests/plots/plots.c
