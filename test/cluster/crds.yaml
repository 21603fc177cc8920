# The fields that the Kubernetes target uses, from each kind's API reference. Any other is an error.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: leaderworkersets.leaderworkerset.x-k8s.io
spec:
  group: leaderworkerset.x-k8s.io
  scope: Namespaced
  names: { kind: LeaderWorkerSet, plural: leaderworkersets }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [leaderWorkerTemplate]
              properties:
                replicas: { type: integer, minimum: 0 }
                leaderWorkerTemplate:
                  type: object
                  required: [workerTemplate]
                  properties:
                    size: { type: integer, minimum: 1 }
                    restartPolicy: { type: string, enum: [RecreateGroupOnPodRestart, None] }
                    # The test submits this again as a PodTemplate, which the server checks in full.
                    workerTemplate: { type: object, x-kubernetes-preserve-unknown-fields: true }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: computedomains.resource.nvidia.com
spec:
  group: resource.nvidia.com
  scope: Namespaced
  names: { kind: ComputeDomain, plural: computedomains }
  versions:
    - name: v1beta1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [numNodes, channel]
              properties:
                numNodes: { type: integer, minimum: 0 }
                channel:
                  type: object
                  required: [resourceClaimTemplate]
                  properties:
                    resourceClaimTemplate:
                      type: object
                      required: [name]
                      properties:
                        name: { type: string }
