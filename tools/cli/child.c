// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "child.h"
#include "cli.h"
#include "count.h"

void child_init(struct child *child)
{
	static const int signals[] = {
		SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM
	};
	struct sigaction action;
	sigset_t blocked;
	size_t i;

	/* What nohup or a shell made us ignore stays ignored. */
	sigemptyset(&child->awaited);
	for (i = 0; i < ARRAY_SIZE(signals); i++)
		if (!sigaction(signals[i], NULL, &action) && action.sa_handler != SIG_IGN)
			sigaddset(&child->awaited, signals[i]);
	child->original_on_child = signal(SIGCHLD, SIG_DFL);
	sigaddset(&child->awaited, SIGCHLD);

	/* A reader that goes away must not leave the command without us. */
	blocked = child->awaited;
	sigaddset(&blocked, SIGPIPE);
	sigprocmask(SIG_BLOCK, &blocked, &child->original_mask);
}

int child_start(struct child *child, char **argv)
{
	static int error;
	pid_t pid;

	/* Unlike posix_spawnp(), execvp() also runs a script that has no #! line. */
	pid = vfork();
	if (!pid) {
		signal(SIGCHLD, child->original_on_child);
		sigprocmask(SIG_SETMASK, &child->original_mask, NULL);
		execvp(argv[0], argv);
		__atomic_store_n(&error, errno, __ATOMIC_RELAXED);
		_exit(EXIT_FAILURE);
	}
	if (pid < 0)
		error = errno;
	child->pid = pid;
	if (!__atomic_load_n(&error, __ATOMIC_RELAXED))
		return 0;

	cli_error("cannot run %s: %s", argv[0], strerror(error));
	return error == ENOENT ? 127 : 126;
}

bool child_wait(struct child *child, uint64_t deadline_ns)
{
	for (;;) {
		uint64_t now_ns = tp_now_ns(), left = deadline_ns - MIN(deadline_ns, now_ns);
		struct timespec timeout = { left / 1000000000, left % 1000000000 };
		siginfo_t info;

		if (sigtimedwait(&child->awaited, &info, deadline_ns ? &timeout : NULL) < 0) {
			if (errno == EAGAIN)
				return false;
		} else if (info.si_signo == SIGCHLD) {
			if (child->pid && waitpid(child->pid, &child->status, WNOHANG) > 0)
				return true;
		} else if (!child->pid) {
			return true;
		} else if (info.si_code != SI_KERNEL || info.si_signo == SIGALRM ||
			   (info.si_signo == SIGHUP && getsid(0) == getpid())) {
			/* The terminal's other signals reach the command by themselves. */
			kill(child->pid, info.si_signo);
		}
	}
}

int child_pass_on(const struct child *child)
{
	int number = WTERMSIG(child->status);
	sigset_t set;

	if (!WIFSIGNALED(child->status))
		return WEXITSTATUS(child->status);

	/* Our core dump would replace the command's. */
	setrlimit(RLIMIT_CORE, &(struct rlimit){});
	signal(number, SIG_DFL);
	sigemptyset(&set);
	sigaddset(&set, number);
	sigprocmask(SIG_UNBLOCK, &set, NULL);
	raise(number);
	return 128 + number;
}
