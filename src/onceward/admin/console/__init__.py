"""The console: server-rendered pages on the operator port, for the people who resolve what Onceward cannot.

`app` has the routes, and `sessions` the sign-in. `buttons` says which actions are offered, `actions` carries
one out, and `bulk` does so for many operations. `inbox`, `dashboard`, `lists` and `details`
each gather the values of their pages through `reader`, and `rendering` puts them into `templates/`.
"""
