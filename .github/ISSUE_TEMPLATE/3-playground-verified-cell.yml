# The Playground's Submit fills these fields by their ids.
name: A recipe that you ran
description: Offer a launch command from the Playground for the cookbook.
title: "[Playground] "
body:
  - type: input
    id: model
    attributes:
      label: Model
      placeholder: org/model
    validations:
      required: true
  - type: input
    id: combination
    attributes:
      label: Hardware and recipe
    validations:
      required: true
  - type: textarea
    id: cell-snippet
    attributes:
      label: Proposed cell
      description: It takes the place of the existing cell. Parsers stay in the Playground.
      render: javascript
    validations:
      required: true
  - type: textarea
    id: existing-cell
    attributes:
      label: Existing cell
      render: javascript
  - type: input
    id: sglang-version
    attributes:
      label: SGLang version
      description: A release or a commit, not a branch.
    validations:
      required: true
  - type: textarea
    id: bench-result
    attributes:
      label: Benchmark result
      description: The printed result block. Take out any key or private address.
      render: text
  - type: textarea
    id: notes
    attributes:
      label: Notes
  - type: checkboxes
    id: confirmations
    attributes:
      label: What you saw
      options:
        - label: I ran this command
          required: true
        - label: The server became ready
          required: true
        - label: Its output was right
          required: true
