"""Readers of a fight: attacks, harm, offers of damage, effects, the order, ammunition, copies."""
