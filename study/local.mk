libfaultlab_a_SOURCES += study/folder.c study/folder.h study/folder_files.c study/folder_files.h
tests_run_tests_SOURCES += tests/study/folder.c
