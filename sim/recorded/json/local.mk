libfaultlab_a_SOURCES += study/inputs.c study/inputs.h
