/* SPDX-License-Identifier: GPL-2.0 */
/* A command that the tool runs and stands in for. */
#ifndef CLI_CHILD_H
#define CLI_CHILD_H

#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

struct child {
	pid_t pid;		/* 0 without a command */
	int status;		/* as from waitpid() */
	sigset_t awaited, original_mask;
	sighandler_t original_on_child;
};

/* From here on, signals wait for child_wait(). */
void child_init(struct child *child);

/* Returns 0, or reports the cause and returns 126 or 127 as a shell would. */
int child_start(struct child *child, char **argv);

/*
 * Passes signals on until the deadline, or forever with 0. Returns whether the
 * command has ended or, without one, a signal has asked to end.
 */
bool child_wait(struct child *child, uint64_t deadline_ns);

/* Returns the command's exit status, or dies of the signal that killed it. */
int child_pass_on(const struct child *child);

#endif
