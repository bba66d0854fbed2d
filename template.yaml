AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: Paizhuo, an API for playing Shengji, Wushik and Lanzhou mahjong by turns

Parameters:
  Architecture:
    Type: String
    AllowedValues: [arm64, x86_64]
    Default: arm64
    Description: The functions' processor. One build serves both
  AllowedOrigins:
    Type: String
    Default: "*"
    AllowedPattern: \*|https?://[^\s,/]+(,https?://[^\s,/]+)*
    ConstraintDescription: must be *, or origins such as https://example.com with only commas between them
    Description: The web origins that may call the API
  RequestsPerSecond:
    Type: Number
    Default: 50
    MinValue: 1
    Description: The steady rate at which the whole API is throttled
  RequestBurst:
    Type: Number
    Default: 200
    MinValue: 1
    Description: How many requests may come at once above that rate
  RetentionDays:
    Type: Number
    Default: 90
    MinValue: 1
    Description: How long a finished or abandoned table can still be read
  LogRetentionDays:
    Type: Number
    Default: 30
    AllowedValues: [1, 3, 5, 7, 14, 30, 60, 90, 180, 365]
  OperatorKey:
    Type: String
    NoEcho: true
    Default: ""
    AllowedPattern: ([!-~]{24,256})?
    ConstraintDescription: must be empty, or 24 to 256 ASCII characters without spaces
    Description: Lets its holder make apps, and players while sign-up is closed. If empty, nobody holds it
  PublicUrl:
    Type: String
    Default: ""
    AllowedPattern: (https://[A-Za-z0-9.:-]+/?)?
    ConstraintDescription: must be empty, or an address with no path, such as https://play.example.com
    Description: The address in chat's links to the phone page. If empty, DomainName, or else the one at which the message came in
  DomainName:
    Type: String
    Default: ""
    AllowedPattern: (([a-z0-9]([a-z0-9-]*[a-z0-9])?\.)+[a-z][a-z0-9-]*[a-z0-9])?
    ConstraintDescription: must be empty, or a name in lower case such as play.example.com
    Description: Your own name for the API and the phone page, if any. Sockets then open at live.<that name>
  CertificateArn:
    Type: String
    Default: ""
    AllowedPattern: (arn:[a-z-]+:acm:[a-z0-9-]+:\d{12}:certificate/[\w-]+)?
    Description: With DomainName, an ACM certificate in this region for both that name and live.<that name>
  HostedZoneId:
    Type: String
    Default: ""
    AllowedPattern: (Z[A-Z0-9]+)?
    Description: With DomainName, the Route 53 zone in which to make its records. If empty, you make them
  OpenSignUp:
    Type: String
    AllowedValues: ["true", "false"]
    Default: "true"
    Description: With false, only a holder of the operator's key can make a player
  OpenApps:
    Type: String
    AllowedValues: ["true", "false"]
    Default: "false"
    Description: With false, only a holder of the operator's key can make an app
  QuickMatch:
    Type: String
    AllowedValues: ["true", "false"]
    Default: "true"
    Description: Whether players may be seated with strangers
  RateLimits:
    Type: String
    AllowedValues: ["true", "false"]
    Default: "true"
    Description: Whether each address, player and app is held to its allowances
  ApiConcurrency:
    Type: Number
    Default: 0
    MinValue: 0
    Description: >-
      The most API requests served at once, or 0 for no cap. It is reserved from the account's quota,
      which in a new account is too small to reserve any
  DeliveryConcurrency:
    Type: Number
    Default: 5
    MinValue: 2
    MaxValue: 1000
    Description: The most batches of ten notices sent at once. It reserves nothing
  ExpertTablesADay:
    Type: Number
    Default: 500
    MinValue: 0
    MaxValue: 1000000
    Description: The most tables a day against expert bots, for all players together. 0 turns experts off
  ExpertConcurrency:
    Type: Number
    Default: 5
    MinValue: 2
    MaxValue: 1000
    Description: The most tables at which experts think at once. It reserves nothing
  Sweepers:
    Type: Number
    Default: 1
    AllowedValues: [1, 2, 4]
    Description: How many functions see to the clocks each minute, side by side. Raise it if SweepsCutShort counts any
  MaxReadUnits:
    Type: Number
    Default: 4000
    MinValue: 1
    Description: The most DynamoDB read units a second, for the table and again for its index
  MaxWriteUnits:
    Type: Number
    Default: 1000
    MinValue: 1
    Description: The most DynamoDB write units a second, for the table and again for its index
  ApnsApplicationArn:
    Type: String
    Default: ""
    AllowedPattern: (arn:[a-z-]+:sns:[a-z0-9-]+:\d{12}:app/APNS/.+)?
    Description: The SNS platform application for APNs, if any
  ApnsSandboxApplicationArn:
    Type: String
    Default: ""
    AllowedPattern: (arn:[a-z-]+:sns:[a-z0-9-]+:\d{12}:app/APNS_SANDBOX/.+)?
    Description: The SNS platform application for development builds on APNs, if any
  FcmApplicationArn:
    Type: String
    Default: ""
    AllowedPattern: (arn:[a-z-]+:sns:[a-z0-9-]+:\d{12}:app/GCM/.+)?
    Description: The SNS platform application for FCM, if any
  ChatSecretsPath:
    Type: String
    Default: ""
    AllowedPattern: (/[A-Za-z0-9_.-]+)*
    ConstraintDescription: must be empty, or a path such as /paizhuo with no slash at its end
    Description: Where Parameter Store holds the chat platforms' settings. If empty, the adapters are off
  DroppedMessagesAnHour:
    Type: Number
    Default: 50
    MinValue: 1
    Description: How many chat messages dropped in an hour raise an alarm. Some are usual, as people refuse private ones
  AlarmTopicArn:
    Type: String
    Default: ""
    AllowedPattern: (arn:[a-z-]+:sns:[a-z0-9-]+:\d{12}:[\w-]+)?
    Description: An SNS topic of yours that alarms are sent to, if any
  AlarmEmail:
    Type: String
    Default: ""
    AllowedPattern: ([^\s@]+@[^\s@]+)?
    Description: An e-mail address that alarms are sent to, if any. AWS first asks it to confirm
  MonthlyBudget:
    Type: Number
    Default: 0
    MinValue: 0
    Description: The account's bill for a month, in dollars or in China yuan, past which to raise an alarm. 0 is none

Rules:
  SomebodyCanSignUp:
    RuleCondition: !Equals [!Ref OpenSignUp, "false"]
    Assertions:
      - Assert: !Not [!Equals [!Ref OperatorKey, ""]]
        AssertDescription: With sign-up closed and no OperatorKey, nobody could make a player
  TheDomainHasACertificate:
    RuleCondition: !Not [!Equals [!Ref DomainName, ""]]
    Assertions:
      - Assert: !Not [!Equals [!Ref CertificateArn, ""]]
        AssertDescription: DomainName needs a CertificateArn
  SomebodyHearsOfTheBudget:
    RuleCondition: !Not [!Equals [!Ref MonthlyBudget, "0"]]
    Assertions:
      - Assert: !Or [!Not [!Equals [!Ref AlarmEmail, ""]], !Not [!Equals [!Ref AlarmTopicArn, ""]]]
        AssertDescription: MonthlyBudget needs an AlarmEmail or an AlarmTopicArn

Conditions:
  IsArm64: !Equals [!Ref Architecture, arm64]
  IsX86: !Equals [!Ref Architecture, x86_64]
  HasChat: !Not [!Equals [!Ref ChatSecretsPath, ""]]
  CapsApiConcurrency: !Not [!Equals [!Ref ApiConcurrency, "0"]]
  HasTwoSweepers: !Not [!Equals [!Ref Sweepers, "1"]]
  HasFourSweepers: !Equals [!Ref Sweepers, "4"]
  HasAlarmTopic: !Not [!Equals [!Ref AlarmTopicArn, ""]]
  HasAlarmEmail: !Not [!Equals [!Ref AlarmEmail, ""]]
  HasBudget: !Not [!Equals [!Ref MonthlyBudget, "0"]]
  HasDomain: !Not [!Equals [!Ref DomainName, ""]]
  HasHostedZone: !And [!Condition HasDomain, !Not [!Equals [!Ref HostedZoneId, ""]]]
  LinksToDomain: !And [!Condition HasDomain, !Equals [!Ref PublicUrl, ""]]
  HasMobilePush: !Or
    - !Not [!Equals [!Ref ApnsApplicationArn, ""]]
    - !Not [!Equals [!Ref ApnsSandboxApplicationArn, ""]]
    - !Not [!Equals [!Ref FcmApplicationArn, ""]]

Globals:
  Function:
    Runtime: python3.13
    Architectures: [!Ref Architecture]
    CodeUri: functions
    Layers: [!If [IsArm64, !Ref Arm64Libraries, !Ref X86Libraries]]
    MemorySize: 1024
    Environment:
      Variables:
        POWERTOOLS_SERVICE_NAME: !Ref AWS::StackName
        PAIZHUO_TABLE_NAME: !Ref Table
        PAIZHUO_RETENTION_DAYS: !Ref RetentionDays
        PAIZHUO_QUEUE_URL: !Ref Deliveries
        PAIZHUO_EXPERT_QUEUE_URL: !Ref ExpertJobs
        PAIZHUO_EXPERT_TABLES_A_DAY: !Ref ExpertTablesADay
        PAIZHUO_LIVE_URL: !If
          - HasDomain
          - !Sub wss://live.${DomainName}/
          - !Sub wss://${SocketApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live
        PAIZHUO_LIVE_MANAGEMENT_URL: !If
          - HasDomain
          - !Sub https://${SocketApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live
          - ""
        PAIZHUO_APNS_APPLICATION: !Ref ApnsApplicationArn
        PAIZHUO_APNS_SANDBOX_APPLICATION: !Ref ApnsSandboxApplicationArn
        PAIZHUO_FCM_APPLICATION: !Ref FcmApplicationArn

Resources:
  # functions/Makefile builds both layers, since Architecture is chosen after the build.
  Arm64Libraries:
    Type: AWS::Serverless::LayerVersion
    Condition: IsArm64
    Metadata: {BuildMethod: makefile, WorkingDirectory: .}
    Properties:
      LayerName: !Sub ${AWS::StackName}-arm64
      ContentUri: functions
      CompatibleRuntimes: [python3.13]

  X86Libraries:
    Type: AWS::Serverless::LayerVersion
    Condition: IsX86
    Metadata: {BuildMethod: makefile, WorkingDirectory: .}
    Properties:
      LayerName: !Sub ${AWS::StackName}-x86_64
      ContentUri: functions
      CompatibleRuntimes: [python3.13]

  Table:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
        - {AttributeName: wake_shard, AttributeType: "N"}
        - {AttributeName: wake_at, AttributeType: "N"}
      KeySchema:
        - {AttributeName: pk, KeyType: HASH}
        - {AttributeName: sk, KeyType: RANGE}
      GlobalSecondaryIndexes:
        - IndexName: wake
          KeySchema:
            - {AttributeName: wake_shard, KeyType: HASH}
            - {AttributeName: wake_at, KeyType: RANGE}
          Projection: {ProjectionType: KEYS_ONLY}
          OnDemandThroughput: {MaxReadRequestUnits: !Ref MaxReadUnits, MaxWriteRequestUnits: !Ref MaxWriteUnits}
      OnDemandThroughput: {MaxReadRequestUnits: !Ref MaxReadUnits, MaxWriteRequestUnits: !Ref MaxWriteUnits}
      StreamSpecification: {StreamViewType: NEW_AND_OLD_IMAGES}
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
      TimeToLiveSpecification: {AttributeName: expires_at, Enabled: true}

  HttpApi:
    Type: AWS::Serverless::HttpApi
    Properties:
      # Not CorsConfiguration, of which SAM keeps nothing else when AllowOrigins is a function.
      DefinitionBody:
        openapi: "3.0.1"
        info: {title: !Ref AWS::StackName, version: "1"}
        paths: {}
        x-amazon-apigateway-cors:
          allowOrigins: !Split [",", !Ref AllowedOrigins]
          allowMethods: [GET, POST, PATCH, DELETE]
          allowHeaders: [Accept-Language, Authorization, Content-Type, Idempotency-Key, If-None-Match, Paizhuo-User]
          exposeHeaders: [ETag, Retry-After]
          maxAge: 86400
      DefaultRouteSettings:
        ThrottlingRateLimit: !Ref RequestsPerSecond
        ThrottlingBurstLimit: !Ref RequestBurst

  # Plain resources, so that a function can know this API's address and also be called by it.
  SocketApi:
    Type: AWS::ApiGatewayV2::Api
    Properties:
      Name: !Sub ${AWS::StackName}-live
      ProtocolType: WEBSOCKET
      RouteSelectionExpression: $request.body.action

  # The only route. A client has nothing to say, and a closed socket is found when it is next signalled.
  SocketRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId: !Ref SocketApi
      RouteKey: $connect
      Target: !Sub integrations/${SocketIntegration}

  SocketIntegration:
    Type: AWS::ApiGatewayV2::Integration
    Properties:
      ApiId: !Ref SocketApi
      IntegrationType: AWS_PROXY
      IntegrationUri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${SocketFunction.Arn}/invocations

  SocketStage:
    Type: AWS::ApiGatewayV2::Stage
    DependsOn: SocketRoute
    Properties:
      ApiId: !Ref SocketApi
      StageName: live
      AutoDeploy: true
      DefaultRouteSettings:
        ThrottlingRateLimit: !Ref RequestsPerSecond
        ThrottlingBurstLimit: !Ref RequestBurst

  HttpDomain:
    Type: AWS::ApiGatewayV2::DomainName
    Condition: HasDomain
    Metadata: {cfn-lint: {config: {ignore_checks: [W1030]}}}  # A rule keeps CertificateArn from being empty here.
    Properties:
      DomainName: !Ref DomainName
      DomainNameConfigurations: [{CertificateArn: !Ref CertificateArn, EndpointType: REGIONAL, SecurityPolicy: TLS_1_2}]

  HttpMapping:
    Type: AWS::ApiGatewayV2::ApiMapping
    Condition: HasDomain
    Properties: {DomainName: !Ref HttpDomain, ApiId: !Ref HttpApi, Stage: !Ref HttpApi.Stage}

  # API Gateway lets no name serve both kinds of API.
  SocketDomain:
    Type: AWS::ApiGatewayV2::DomainName
    Condition: HasDomain
    Metadata: {cfn-lint: {config: {ignore_checks: [W1030]}}}  # A rule keeps CertificateArn from being empty here.
    DependsOn: HttpDomain  # API Gateway throttles the making of names.
    Properties:
      DomainName: !Sub live.${DomainName}
      DomainNameConfigurations: [{CertificateArn: !Ref CertificateArn, EndpointType: REGIONAL, SecurityPolicy: TLS_1_2}]

  SocketMapping:
    Type: AWS::ApiGatewayV2::ApiMapping
    Condition: HasDomain
    Properties: {DomainName: !Ref SocketDomain, ApiId: !Ref SocketApi, Stage: !Ref SocketStage}

  DomainRecords:
    Type: AWS::Route53::RecordSetGroup
    Condition: HasHostedZone
    Properties:
      HostedZoneId: !Ref HostedZoneId
      RecordSets:
        - Name: !Ref HttpDomain
          Type: A
          AliasTarget:
            DNSName: !GetAtt HttpDomain.RegionalDomainName
            HostedZoneId: !GetAtt HttpDomain.RegionalHostedZoneId
        - Name: !Ref SocketDomain
          Type: A
          AliasTarget:
            DNSName: !GetAtt SocketDomain.RegionalDomainName
            HostedZoneId: !GetAtt SocketDomain.RegionalHostedZoneId

  SocketPermission:
    Type: AWS::Lambda::Permission
    Properties:
      Action: lambda:InvokeFunction
      FunctionName: !Ref SocketFunction
      Principal: apigateway.amazonaws.com
      SourceArn: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/*/$connect

  SocketFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile, WorkingDirectory: .}
    Properties:
      Handler: paizhuo_api.api.socket_handler.handler
      Timeout: 28
      LoggingConfig: {LogGroup: !Ref SocketLogs}
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:GetItem, dynamodb:PutItem]
              Resource: !GetAtt Table.Arn
            - Effect: Allow
              Action: execute-api:ManageConnections
              Resource:
                - !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/GET/@connections/*
                - !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/DELETE/@connections/*

  SocketLogs:
    Type: AWS::Logs::LogGroup
    Properties: {RetentionInDays: !Ref LogRetentionDays}

  ApiFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile, WorkingDirectory: .}
    Properties:
      Handler: paizhuo_api.api.handler.handler
      Timeout: 28
      ReservedConcurrentExecutions: !If [CapsApiConcurrency, !Ref ApiConcurrency, !Ref AWS::NoValue]
      Environment:
        Variables:
          PAIZHUO_OPERATOR_KEY: !Ref OperatorKey
          PAIZHUO_PUBLIC_URL: !If [LinksToDomain, !Sub "https://${DomainName}", !Ref PublicUrl]
          PAIZHUO_OPEN_SIGN_UP: !Ref OpenSignUp
          PAIZHUO_OPEN_APPS: !Ref OpenApps
          PAIZHUO_QUICK_MATCH: !Ref QuickMatch
          PAIZHUO_RATE_LIMITS: !Ref RateLimits
          PAIZHUO_CHAT_SECRETS_PATH: !Ref ChatSecretsPath
      LoggingConfig: {LogGroup: !Ref ApiLogs}
      Policies:
        - Statement:
            - Effect: Allow
              Action:
                - dynamodb:BatchGetItem
                - dynamodb:ConditionCheckItem
                - dynamodb:DeleteItem
                - dynamodb:GetItem
                - dynamodb:PutItem
                - dynamodb:Query
              Resource: !GetAtt Table.Arn
            - Effect: Allow
              Action: execute-api:ManageConnections
              Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/DELETE/@connections/*
        - !If
          - HasChat
          - Statement:
              - Effect: Allow
                Action: ssm:GetParametersByPath
                Resource: !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter${ChatSecretsPath}
          - !Ref AWS::NoValue
      Events:
        Http:
          Type: HttpApi
          Properties: {ApiId: !Ref HttpApi}

  ApiLogs:
    Type: AWS::Logs::LogGroup
    Properties: {RetentionInDays: !Ref LogRetentionDays}

  TimersFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile, WorkingDirectory: .}
    Properties:
      Handler: paizhuo_api.timers.handler.handler
      Timeout: 58
      LoggingConfig: {LogGroup: !Ref TimersLogs}
      Policies:
        - Statement:
            - Effect: Allow
              Action:
                - dynamodb:BatchGetItem
                - dynamodb:ConditionCheckItem
                - dynamodb:DeleteItem
                - dynamodb:GetItem
                - dynamodb:PutItem
                - dynamodb:Query
              Resource: !GetAtt Table.Arn
            - Effect: Allow
              Action: dynamodb:Query
              Resource: !Sub ${Table.Arn}/index/wake
      Events:
        EachMinute:
          Type: Schedule
          Properties:
            Schedule: rate(1 minute)
            Input: !Sub '{"sweeper": 0, "sweepers": ${Sweepers}}'
        SecondSweeper:
          Type: Schedule
          Properties:
            Schedule: rate(1 minute)
            Input: !Sub '{"sweeper": 1, "sweepers": ${Sweepers}}'
            State: !If [HasTwoSweepers, ENABLED, DISABLED]
        ThirdSweeper:
          Type: Schedule
          Properties:
            Schedule: rate(1 minute)
            Input: !Sub '{"sweeper": 2, "sweepers": ${Sweepers}}'
            State: !If [HasFourSweepers, ENABLED, DISABLED]
        FourthSweeper:
          Type: Schedule
          Properties:
            Schedule: rate(1 minute)
            Input: !Sub '{"sweeper": 3, "sweepers": ${Sweepers}}'
            State: !If [HasFourSweepers, ENABLED, DISABLED]

  TimersLogs:
    Type: AWS::Logs::LogGroup
    Properties: {RetentionInDays: !Ref LogRetentionDays}

  StreamFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile, WorkingDirectory: .}
    Properties:
      Handler: paizhuo_api.notify.stream_handler.handler
      Timeout: 60
      LoggingConfig: {LogGroup: !Ref StreamLogs}
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:DescribeStream, dynamodb:GetRecords, dynamodb:GetShardIterator]
              Resource: !GetAtt Table.StreamArn
            - Effect: Allow
              Action: dynamodb:ListStreams
              Resource: "*"  # It takes no resource.
            - Effect: Allow
              Action:
                - dynamodb:BatchGetItem
                - dynamodb:ConditionCheckItem
                - dynamodb:DeleteItem
                - dynamodb:GetItem
                - dynamodb:PutItem
                - dynamodb:Query
              Resource: !GetAtt Table.Arn
            - Effect: Allow
              Action: sqs:SendMessage
              Resource: [!GetAtt Deliveries.Arn, !GetAtt ExpertJobs.Arn, !GetAtt DeadLetters.Arn]
            - Effect: Allow
              Action: execute-api:ManageConnections
              Resource:
                - !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*
                - !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/DELETE/@connections/*

  # Not among the function's Events, for which SAM would let it read every stream in the account.
  StreamTrigger:
    Type: AWS::Lambda::EventSourceMapping
    Properties:
      FunctionName: !Ref StreamFunction
      EventSourceArn: !GetAtt Table.StreamArn
      StartingPosition: TRIM_HORIZON
      FilterCriteria:
        Filters:
          - Pattern: >-
              {"eventName": ["INSERT", "MODIFY"],
              "dynamodb": {"Keys": {"sk": {"S": ["table", "test-notice", "mailbox", "interaction", "advice", "challenge", "talk", "device"]}}}}
      BatchSize: 25
      ParallelizationFactor: 2
      FunctionResponseTypes: [ReportBatchItemFailures]
      BisectBatchOnFunctionError: true
      # Enough to outlast an outage. The function itself gives up sooner on a record that is at fault.
      MaximumRetryAttempts: 100
      DestinationConfig:
        OnFailure: {Destination: !GetAtt DeadLetters.Arn}

  StreamLogs:
    Type: AWS::Logs::LogGroup
    Properties: {RetentionInDays: !Ref LogRetentionDays}

  Deliveries:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      VisibilityTimeout: 180
      MessageRetentionPeriod: 345600
      # More than a day of back-off takes, so that only a fault of ours makes a dead letter.
      RedrivePolicy: {deadLetterTargetArn: !GetAtt DeadLetters.Arn, maxReceiveCount: 25}

  DeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      MessageRetentionPeriod: 1209600

  QueueFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile, WorkingDirectory: .}
    Properties:
      Handler: paizhuo_api.notify.queue_handler.handler
      Timeout: 120  # A QQ gateway may take ten seconds over each of three refusals.
      MemorySize: 512  # It mostly waits.
      LoggingConfig: {LogGroup: !Ref QueueLogs}
      Environment:
        Variables:
          PAIZHUO_RATE_LIMITS: !Ref RateLimits
          PAIZHUO_PUSH_CONTACT: !If
            - HasDomain
            - !Sub https://${DomainName}
            - !Sub https://${HttpApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}
          PAIZHUO_CHAT_SECRETS_PATH: !Ref ChatSecretsPath
      Policies:
        - Statement:
            - Effect: Allow
              Action:
                - sqs:ChangeMessageVisibility
                - sqs:DeleteMessage
                - sqs:GetQueueAttributes
                - sqs:ReceiveMessage
              Resource: !GetAtt Deliveries.Arn
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:PutItem]
              Resource: !GetAtt Table.Arn
        - !If
          - HasChat
          - Statement:
              - Effect: Allow  # It acts on Discord's commands.
                Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:Query]
                Resource: !GetAtt Table.Arn
              - Effect: Allow
                Action: ssm:GetParametersByPath
                Resource: !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter${ChatSecretsPath}
          - !Ref AWS::NoValue
        - !If
          - HasMobilePush
          - Statement:
              - Effect: Allow
                Action: [sns:CreatePlatformEndpoint, sns:DeleteEndpoint, sns:Publish, sns:SetEndpointAttributes]
                Resource: "*"  # IAM has no resource type for SNS's applications or endpoints.
              - Effect: Allow
                Action: dynamodb:DeleteItem
                Resource: !GetAtt Table.Arn
          - !Ref AWS::NoValue

  QueueTrigger:
    Type: AWS::Lambda::EventSourceMapping
    Properties:
      FunctionName: !Ref QueueFunction
      EventSourceArn: !GetAtt Deliveries.Arn
      BatchSize: 10
      FunctionResponseTypes: [ReportBatchItemFailures]
      ScalingConfig: {MaximumConcurrency: !Ref DeliveryConcurrency}

  QueueLogs:
    Type: AWS::Logs::LogGroup
    Properties: {RetentionInDays: !Ref LogRetentionDays}

  ExpertJobs:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      VisibilityTimeout: 60
      MessageRetentionPeriod: 345600
      RedrivePolicy: {deadLetterTargetArn: !GetAtt DeadLetters.Arn, maxReceiveCount: 25}

  ExpertFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile, WorkingDirectory: .}
    Properties:
      Handler: paizhuo_api.notify.queue_handler.handler
      Timeout: 30
      MemorySize: 1769  # The least that has a whole core. With less it thinks for longer, at the same price.
      LoggingConfig: {LogGroup: !Ref ExpertLogs}
      Environment:
        Variables:
          PAIZHUO_QUEUE_URL: !Ref ExpertJobs
      Policies:
        - Statement:
            - Effect: Allow
              Action:
                - sqs:ChangeMessageVisibility
                - sqs:DeleteMessage
                - sqs:GetQueueAttributes
                - sqs:ReceiveMessage
              Resource: !GetAtt ExpertJobs.Arn
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem]
              Resource: !GetAtt Table.Arn

  ExpertTrigger:
    Type: AWS::Lambda::EventSourceMapping
    Properties:
      FunctionName: !Ref ExpertFunction
      EventSourceArn: !GetAtt ExpertJobs.Arn
      BatchSize: 1  # So no table waits behind another's thinking.
      FunctionResponseTypes: [ReportBatchItemFailures]
      ScalingConfig: {MaximumConcurrency: !Ref ExpertConcurrency}

  ExpertLogs:
    Type: AWS::Logs::LogGroup
    Properties: {RetentionInDays: !Ref LogRetentionDays}

  AlarmMail:
    Type: AWS::SNS::Topic
    Condition: HasAlarmEmail
    Properties:
      Subscription: [{Protocol: email, Endpoint: !Ref AlarmEmail}]

  Budget:
    Type: AWS::CloudFormation::Stack
    Condition: HasBudget
    Properties:
      TemplateURL: functions/budget.yaml
      Parameters: {Amount: !Ref MonthlyBudget, AlarmEmail: !Ref AlarmEmail, AlarmTopicArn: !Ref AlarmTopicArn}

  LambdaErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A function crashed or ran out of time
      Metrics:
        - {Id: errors, Expression: "SUM([api, socket, timers, stream, queue, expert])", ReturnData: true}
        - Id: api
          ReturnData: false
          MetricStat:
            Metric:
              Namespace: AWS/Lambda
              MetricName: Errors
              Dimensions: [{Name: FunctionName, Value: !Ref ApiFunction}]
            Stat: Sum
            Period: 300
        - Id: socket
          ReturnData: false
          MetricStat:
            Metric:
              Namespace: AWS/Lambda
              MetricName: Errors
              Dimensions: [{Name: FunctionName, Value: !Ref SocketFunction}]
            Stat: Sum
            Period: 300
        - Id: timers
          ReturnData: false
          MetricStat:
            Metric:
              Namespace: AWS/Lambda
              MetricName: Errors
              Dimensions: [{Name: FunctionName, Value: !Ref TimersFunction}]
            Stat: Sum
            Period: 300
        - Id: stream
          ReturnData: false
          MetricStat:
            Metric:
              Namespace: AWS/Lambda
              MetricName: Errors
              Dimensions: [{Name: FunctionName, Value: !Ref StreamFunction}]
            Stat: Sum
            Period: 300
        - Id: queue
          ReturnData: false
          MetricStat:
            Metric:
              Namespace: AWS/Lambda
              MetricName: Errors
              Dimensions: [{Name: FunctionName, Value: !Ref QueueFunction}]
            Stat: Sum
            Period: 300
        - Id: expert
          ReturnData: false
          MetricStat:
            Metric:
              Namespace: AWS/Lambda
              MetricName: Errors
              Dimensions: [{Name: FunctionName, Value: !Ref ExpertFunction}]
            Stat: Sum
            Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions:
        - !If [HasAlarmTopic, !Ref AlarmTopicArn, !Ref AWS::NoValue]
        - !If [HasAlarmEmail, !Ref AlarmMail, !Ref AWS::NoValue]

  ThrottlesAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Lambda turned requests away. Raise the account's concurrency quota, or ApiConcurrency
      Namespace: AWS/Lambda
      MetricName: Throttles
      Dimensions: [{Name: FunctionName, Value: !Ref ApiFunction}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions:
        - !If [HasAlarmTopic, !Ref AlarmTopicArn, !Ref AWS::NoValue]
        - !If [HasAlarmEmail, !Ref AlarmMail, !Ref AWS::NoValue]

  FaultsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A function caught a fault. Search its logs for the message "fault"
      Namespace: Paizhuo
      MetricName: Faults
      Dimensions: [{Name: service, Value: !Ref AWS::StackName}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions:
        - !If [HasAlarmTopic, !Ref AlarmTopicArn, !Ref AWS::NoValue]
        - !If [HasAlarmEmail, !Ref AlarmMail, !Ref AWS::NoValue]

  DeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A delivery or a stream record has been given up on. See docs/deployment.md
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt DeadLetters.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions:
        - !If [HasAlarmTopic, !Ref AlarmTopicArn, !Ref AWS::NoValue]
        - !If [HasAlarmEmail, !Ref AlarmMail, !Ref AWS::NoValue]

  DroppedMessagesAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasChat
    Properties:
      AlarmDescription: Many chat messages never arrived. Search QueueFunction's log for "not sent"
      Namespace: Paizhuo
      MetricName: MessagesDropped
      Dimensions: [{Name: service, Value: !Ref AWS::StackName}]
      Statistic: Sum
      Period: 3600
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: !Ref DroppedMessagesAnHour
      TreatMissingData: notBreaching
      AlarmActions:
        - !If [HasAlarmTopic, !Ref AlarmTopicArn, !Ref AWS::NoValue]
        - !If [HasAlarmEmail, !Ref AlarmMail, !Ref AWS::NoValue]

  StreamLagAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Notices are more than a minute behind the moves
      Namespace: AWS/Lambda
      MetricName: IteratorAge
      Dimensions: [{Name: FunctionName, Value: !Ref StreamFunction}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 60000
      TreatMissingData: notBreaching
      AlarmActions:
        - !If [HasAlarmTopic, !Ref AlarmTopicArn, !Ref AWS::NoValue]
        - !If [HasAlarmEmail, !Ref AlarmMail, !Ref AWS::NoValue]

Outputs:
  Url:
    Description: The API, and the phone page
    Value: !If
      - HasDomain
      - !Sub https://${DomainName}
      - !Sub https://${HttpApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}
  DomainTarget:
    Condition: HasDomain
    Description: Where DomainName's record must point
    Value: !GetAtt HttpDomain.RegionalDomainName
  LiveDomainTarget:
    Condition: HasDomain
    Description: Where the record of live.<DomainName> must point
    Value: !GetAtt SocketDomain.RegionalDomainName
  TableName:
    Value: !Ref Table
  DeadLetterQueue:
    Value: !Ref DeadLetters
