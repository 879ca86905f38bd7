"""Guards plain functions: the code behind `Client.once`.

`once` is the decorator, and takes one call from its start to its report. `signatures` and `values` turn the
arguments and the result into JSON and back. `follow_ups` runs probes and undos, through `callbacks`.
`program` keeps this process's jobs, and reaches the proxy through a `connection`.
"""
