libfaultlab_a_SOURCES += study/folder.c study/folder.h study/folder_files.c study/folder_files.h
tests_run_tests_SOURCES += tests/study/folder.c

libfaultlab_a_SOURCES += \
	study/scenario.c study/scenario.h study/scenario_points.c study/scenario_private.h \
	study/scenario_sweep.c study/scenario_sweep.h

tests_run_tests_SOURCES += tests/study/scenario.c
