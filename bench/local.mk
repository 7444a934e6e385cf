EXTRA_DIST += bench/noc_speed.py bench/noc_studies.py bench/timing.py

.PHONY: bench
bench: all
	python3 -B $(srcdir)/bench/noc_speed.py ./faultlab$(EXEEXT)
	python3 -B $(srcdir)/bench/noc_studies.py ./faultlab$(EXEEXT)
