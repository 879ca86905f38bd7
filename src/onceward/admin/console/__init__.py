"""The console: server-rendered pages on the operator port, for the people who settle what Onceward cannot.

`app` has the routes, `sessions` the sign-in, and `actions` the buttons. `inbox`, `dashboard`, `lists` and
`details` each gather the values of their pages through `reader`, and `rendering` puts them into `templates/`.
"""
