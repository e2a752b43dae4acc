// @micros(time)
// A datetime in epoch microseconds, which the driver unpacks far faster than a datetime.
(time.epochSeconds * 1000000 + time.microsecond)
