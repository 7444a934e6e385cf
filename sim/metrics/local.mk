libfaultlab_a_SOURCES += sim/metrics/hosts.h
