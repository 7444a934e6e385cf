libfaultlab_a_SOURCES += study/folder.c study/folder.h study/folder_files.c study/folder_files.h
tests_run_tests_SOURCES += tests/study/folder.c

libfaultlab_a_SOURCES += \
	study/scenario.c study/scenario.h study/scenario_points.c study/scenario_private.h \
	study/scenario_sweep.c study/scenario_sweep.h

tests_run_tests_SOURCES += tests/study/scenario.c
libfaultlab_a_SOURCES += \
	study/catalogue.c study/catalogue.h \
	study/experiment.c study/experiment.h \
	study/export.c study/export.h \
	study/summary.c study/summary.h \
	study/inspect_hosts.c study/inspect_hosts.h \
	study/judge.c study/train.c \
	study/splits.c study/splits.h \
	study/report.c study/report.h \
	study/study.c study/study.h \
	study/tables.c study/tables.h
tests_run_tests_SOURCES += tests/cli/fleet_study.c tests/cli/host_study.c tests/study/splits.c
