"""What `wug train` can teach. Each task turns a request into a lesson."""
