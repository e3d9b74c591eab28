// SPDX-License-Identifier: GPL-2.0
/*
 * The model cannot see memory accesses. Preloaded into "topoprobe doctor --verify", this stands
 * in for the memory controller: it traps the program's way through a large buffer, chunk by
 * chunk, and has the model count each chunk in the package that really holds its pages.
 *
 * CONTROLLER_LINES is the lines per channel and step, 64 if every line is to be counted.
 * CONTROLLER_SWAP makes the other package count them.
 */
#include <fcntl.h>
#include <linux/mempolicy.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

#include "../model/rates.h"

#define CHUNK		(4 << 20)
#define STEPS		(CHUNK / 64 / 64 / 4)
#define FAULT_IS_WRITE	2

static char *buffer, *open_chunk;
static size_t buffer_size;

static void count_chunk(int package, int event)
{
	int control = open("/proc/xeon_model/control", O_WRONLY);

	if (dprintf(control, "rate all imc %d 0\nrate all imc %d 0\nrate %d imc %d %s\nstep %d\n",
		    XEON_CAS_READ, XEON_CAS_WRITE, package ^ !!getenv("CONTROLLER_SWAP"), event,
		    getenv("CONTROLLER_LINES") ?: "64", STEPS) < 0)
		abort();
	close(control);
}

static void on_fault(int signal, siginfo_t *info, void *context)
{
	int writing = ((ucontext_t *)context)->uc_mcontext.gregs[REG_ERR] & FAULT_IS_WRITE, node;
	size_t offset = (char *)info->si_addr - buffer;

	if (signal != SIGSEGV || offset >= buffer_size)
		abort();
	if (open_chunk)
		mprotect(open_chunk, CHUNK, PROT_NONE);
	open_chunk = buffer + offset / CHUNK * CHUNK;
	mprotect(open_chunk, CHUNK, PROT_READ | PROT_WRITE);
	if (writing)
		*open_chunk = 0;
	if (syscall(SYS_get_mempolicy, &node, NULL, 0, open_chunk, MPOL_F_ADDR | MPOL_F_NODE))
		abort();
	count_chunk(node, writing ? XEON_CAS_WRITE : XEON_CAS_READ);
}

void *mmap(void *address, size_t size, int protection, int flags, int fd, off_t offset)
{
	struct sigaction action = { .sa_sigaction = on_fault, .sa_flags = SA_SIGINFO };

	if (size < 2 * CHUNK || fd >= 0)
		return (void *)syscall(SYS_mmap, address, size, protection, flags, fd, offset);

	sigaction(SIGSEGV, &action, NULL);
	buffer = (void *)syscall(SYS_mmap, address, size, PROT_NONE, flags, fd, offset);
	buffer_size = size;
	open_chunk = NULL;
	return buffer;
}
