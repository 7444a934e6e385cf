libfaultlab_a_SOURCES += \
	core/cost.h \
	core/csv_writer.c core/csv_writer.h \
	core/error.c core/error.h \
	core/host.c core/host.h \
	core/journal.c core/journal.h \
	core/smart.c core/smart.h \
	core/metric.h \
	core/model_file.c core/model_file.h \
	core/module.h \
	core/options.c core/options.h core/options_help.c core/options_private.h \
	core/options_resolve.c core/options_table.c \
	core/setting.c core/setting.h core/setting_format.c core/setting_read.c core/setting_value.c \
	core/number.c core/number.h \
	core/parallel.c core/parallel.h \
	core/random.c core/random.h \
	core/schema.c core/schema.h \
	core/series.c core/series.h \
	core/store.c core/store.h

tests_run_tests_SOURCES += tests/core/model_file.c tests/core/parallel.c tests/core/random.c

libfaultlab_a_SOURCES += \
	core/table.c core/table.h \
	core/table_header.c core/table_header.h \
	core/table_numbers.c core/table_private.h core/table_time.c \
	core/table_rows.c core/table_rows.h
tests_run_tests_SOURCES += tests/core/csv_writer.c tests/core/table.c tests/layers.c
tests_run_tests_SOURCES += tests/core/options.c tests/core/options_toy.h

libfaultlab_a_SOURCES += \
	core/date.c core/date.h core/date_fields.c core/date_fields.h \
	core/source.c core/source.h core/source_list.c core/source_zip.c core/source_zip.h
tests_run_tests_SOURCES += tests/core/date.c tests/core/source.c
