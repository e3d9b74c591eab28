! SPDX-License-Identifier: GPL-2.0
! Knows only LIKWID. Steps the model by 3 x 1000 in "inner", and by 3 x 200 more in "outer".
program fortran
  use likwid
  implicit none
  double precision :: events(32), seconds
  integer :: round, count = 32, calls

  call likwid_markerInit()
  call likwid_markerThreadInit()
  call likwid_markerRegisterRegion("outer")
  do round = 1, 3
    call step(50)
    call likwid_markerStartRegion("outer")
    call step(200)
    call likwid_markerStartRegion("inner")
    call step(1000)
    call likwid_markerStopRegion("inner")
    call likwid_markerStopRegion("outer")
  end do
  call likwid_markerGetRegion("inner", count, events, seconds, calls)
  if (seconds >= 0.002 .and. count > 1) print '(a, i0, a)', "cpu 0: ", calls, " calls, measured"
  call likwid_markerClose()

contains
  subroutine step(steps)
    integer, intent(in) :: steps
    integer :: control

    open (newunit=control, file="/proc/xeon_model/control", action="write", status="old", &
          access="stream")
    write (control) "step "//digits_of(steps)//new_line("a")
    close (control)
  end subroutine

  character(4) function digits_of(number)
    integer, intent(in) :: number

    write (digits_of, '(i4)') number
  end function
end program
