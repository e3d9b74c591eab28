// SPDX-License-Identifier: GPL-2.0
/* Counts the row activations of package 0 for a second, with nothing but the uapi header. */
#include <err.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <topoprobe.h>
#include <unistd.h>

int main(void)
{
	struct topoprobe_event event = {
		.type = TOPOPROBE_BOX_IMC, .index = TOPOPROBE_ALL_BOXES, .config = 0x0b01,
	};
	struct topoprobe_claim claim = {
		.size = sizeof(claim), .flags = TOPOPROBE_CLAIM_START,
		.count = 1, .events = (uintptr_t)&event,
	};
	struct topoprobe_value value;
	struct topoprobe_sample sample = {
		.size = sizeof(sample), .flags = TOPOPROBE_SAMPLE_CHECK,
		.count = 1, .values = (uintptr_t)&value,
	};
	int fd = open("/dev/topoprobe", O_RDWR);

	if (fd < 0)
		err(1, "/dev/topoprobe");
	if (ioctl(fd, TOPOPROBE_CLAIM, &claim))
		err(1, "claim %s %s", claim.refusal.box, claim.refusal.holders);
	sleep(1);
	if (ioctl(fd, TOPOPROBE_SAMPLE, &sample))
		err(1, "sample");
	if (value.validity != TOPOPROBE_VALUE_EXACT)
		errx(1, "%llu ns went uncounted", value.uncounted_ns);
	printf("%llu activations\n", value.count);
	return 0;
}
