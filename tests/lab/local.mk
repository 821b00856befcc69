# NAME.suite is built from NAME.c, in the lab.
lab_suites += \
	%D%/accidents.suite \
	%D%/calls.suite \
	%D%/demands.suite \
	%D%/first.suite \
	%D%/futures.suite \
	%D%/model.suite \
	%D%/posix.suite \
	%D%/reduction.suite \
	%D%/search.suite \
	%D%/stalls.suite \
	%D%/timelines.suite
