libfaultlab_a_SOURCES += \
	plots/chart.c plots/chart.h \
	plots/findings.c plots/findings.h \
	plots/pictures.c plots/pictures.h \
	plots/plots.c plots/plots.h \
	plots/script.c plots/script.h

tests_run_tests_SOURCES += tests/plots/plots.c
