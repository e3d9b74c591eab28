// SPDX-License-Identifier: GPL-2.0
/*
 * A program with regions, which does what its arguments say, strictly in turn:
 *
 *	+NAME -NAME	begin and end a region
 *	NUMBER		step the model
 *	@N		go on in thread N, which starts on CPU N
 *	cpu=N		move this thread
 *	touch=N		fault N pages in
 *	model=COMMAND	tell the model
 *	await=FILE	wait until it exists
 *	create=FILE
 *	fork		go on in a child up to "exit", and then in the parent
 *	exit
 *
 * The exit status is the number of calls that failed.
 */
#include <ctype.h>
#include <err.h>
#include <libtopoprobe.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "xeon.h"

#define MAX_THREADS 16

static sem_t turns[MAX_THREADS];
static bool started[MAX_THREADS];
static char **next_word;
static int failures;

static void pin(int cpu)
{
	cpu_set_t set;

	CPU_ZERO(&set);
	CPU_SET(cpu, &set);
	if (sched_setaffinity(0, sizeof(set), &set))
		err(100, "CPU %d", cpu);
}

static void touch(size_t pages)
{
	size_t size = getpagesize();
	char *memory = mmap(NULL, pages * size, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	madvise(memory, pages * size, MADV_NOHUGEPAGE);
	while (pages--)
		memory[pages * size] = 1;
}

static void run_child(void)
{
	int status;

	if (!fork())
		return;
	wait(&status);
	failures += status != 0;
	while (strcmp(*next_word++, "exit"))
		;
}

static void perform(const char *word)
{
	const char *value = strchrnul(word, '=') + 1;

	if (word[0] == '+')
		failures += topoprobe_region_begin(word + 1) != 0;
	else if (word[0] == '-')
		failures += topoprobe_region_end(word + 1) != 0;
	else if (isdigit(word[0]))
		xeon_do("step %s", word);
	else if (!strncmp(word, "cpu=", 4))
		pin(strtol(value, NULL, 10));
	else if (!strncmp(word, "touch=", 6))
		touch(strtol(value, NULL, 10));
	else if (!strncmp(word, "model=", 6))
		xeon_do("%s", value);
	else if (!strncmp(word, "create=", 7))
		close(creat(value, 0644));
	else if (!strncmp(word, "await=", 6))
		while (access(value, F_OK))
			usleep(10000);
	else if (!strcmp(word, "fork"))
		run_child();
	else
		errx(100, "unknown word %s", word);
}

static void *run_thread(void *argument);

static void hand_over(long from, long to)
{
	pthread_t thread;

	if (!started[to]) {
		started[to] = true;
		pthread_create(&thread, NULL, run_thread, (void *)to);
	} else {
		sem_post(&turns[to]);
	}
	sem_wait(&turns[from]);
}

static void run_words(long self)
{
	const char *word;

	while ((word = *next_word++) && strcmp(word, "exit")) {
		if (word[0] == '@')
			hand_over(self, strtol(word + 1, NULL, 10));
		else
			perform(word);
	}
	exit(failures);
}

static void *run_thread(void *argument)
{
	pin((long)argument);
	run_words((long)argument);
	return NULL;
}

int main(int argc, char **argv)
{
	for (int i = 0; i < MAX_THREADS; i++)
		sem_init(&turns[i], 0, 0);
	started[0] = true;
	next_word = argv + 1;
	pin(0);
	run_words(0);
}
