"""What every subject stands on: options, results, the registry and the gate."""
