"""The running node: joins race logic, the store and the solver's workers."""
