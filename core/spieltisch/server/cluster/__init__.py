"""What a server needs only when it is one of several: leases on tables, and ways to those of the others."""
