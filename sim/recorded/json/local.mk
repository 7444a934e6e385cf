libfaultlab_a_SOURCES += \
	sim/recorded/json/channels.c sim/recorded/json/channels.h \
	sim/recorded/json/documents.c sim/recorded/json/documents.h \
	sim/recorded/json/lookup.c sim/recorded/json/lookup.h \
	sim/recorded/json/reports.c

libfaultlab_a_SOURCES += study/inputs.c study/inputs.h
