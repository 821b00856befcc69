runner_sources += \
	%D%/archive.c \
	%D%/confine.c \
	%D%/filename.c \
	%D%/grade.c \
	%D%/handout.c \
	%D%/landlock.c \
	%D%/marks.c \
	%D%/students.c \
	%D%/submission.c
