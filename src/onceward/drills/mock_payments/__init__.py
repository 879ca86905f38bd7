"""A stateful, Stripe-shaped payment API that counts its effects and fails on request."""

from onceward.drills.mock_payments.server import serving

__all__ = ["serving"]
