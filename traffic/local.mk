libfaultlab_a_SOURCES += traffic/trace.c traffic/trace.h
