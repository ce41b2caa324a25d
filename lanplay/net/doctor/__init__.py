"""`lanplay doctor`: what it observes about the network, and what it advises."""
