version: 2
updates:
  - package-ecosystem: github-actions
    directory: /
    schedule:
      interval: monthly
  - package-ecosystem: npm
    directory: /
    schedule:
      interval: monthly
    groups:
      compatible:
        update-types: [minor, patch]
    ignore:
      # TypeScript 7 crashes ncc.
      - dependency-name: typescript
        update-types: [version-update:semver-major]
      # Their next majors need Node 22.
      - dependency-name: vitest
        update-types: [version-update:semver-major]
      - dependency-name: fast-check
        update-types: [version-update:semver-major]
      - dependency-name: "@types/node"
        update-types: [version-update:semver-major]
