"""The parts of a Rehearsal: what each kind of expression costs."""
