"""Clients for the network services that know about papers."""
