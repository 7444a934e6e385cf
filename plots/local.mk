libfaultlab_a_SOURCES += \
	plots/bars.c plots/bars.h \
	plots/chart.c plots/chart.h \
	plots/comparison.c plots/comparison.h \
	plots/findings.c plots/findings.h \
	plots/gnuplot.c plots/gnuplot.h \
	plots/pictures.c plots/pictures.h \
	plots/plots.c plots/plots.h \
	plots/script.c plots/script.h

tests_run_tests_SOURCES += tests/plots/plots.c
