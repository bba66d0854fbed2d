AWSTemplateFormatVersion: "2010-09-09"
# Apart from template.yaml, which many regions would refuse whole if it so much as named a budget.
Description: Paizhuo's monthly budget alarm, for the whole account

Parameters:
  Amount:
    Type: Number
    MinValue: 0.01
    Description: Dollars a month, or yuan in AWS China
  AlarmEmail:
    Type: String
    Default: ""
  AlarmTopicArn:
    Type: String
    Default: ""

Conditions:
  IsChina: !Equals [!Ref AWS::Partition, aws-cn]
  HasAlarmEmail: !Not [!Equals [!Ref AlarmEmail, ""]]
  HasAlarmTopic: !Not [!Equals [!Ref AlarmTopicArn, ""]]

Resources:
  Budget:
    Type: AWS::Budgets::Budget
    Properties:
      Budget:
        BudgetType: COST
        TimeUnit: MONTHLY
        BudgetLimit: {Amount: !Ref Amount, Unit: !If [IsChina, CNY, USD]}
      NotificationsWithSubscribers:
        - Notification: {NotificationType: ACTUAL, ComparisonOperator: GREATER_THAN, Threshold: 100}
          Subscribers:
            - !If [HasAlarmEmail, {SubscriptionType: EMAIL, Address: !Ref AlarmEmail}, !Ref AWS::NoValue]
            - !If [HasAlarmTopic, {SubscriptionType: SNS, Address: !Ref AlarmTopicArn}, !Ref AWS::NoValue]
        - Notification: {NotificationType: FORECASTED, ComparisonOperator: GREATER_THAN, Threshold: 100}
          Subscribers:
            - !If [HasAlarmEmail, {SubscriptionType: EMAIL, Address: !Ref AlarmEmail}, !Ref AWS::NoValue]
            - !If [HasAlarmTopic, {SubscriptionType: SNS, Address: !Ref AlarmTopicArn}, !Ref AWS::NoValue]
