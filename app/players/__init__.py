"""Pages and jobs that span features: home, profile, sign-up, export, claiming and deleting."""
